"""The output formats. Each turns a result into lines to print."""
