"""The output formats. Each one's `render(report, explain)` gives the lines to print."""
