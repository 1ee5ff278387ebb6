"""The terms of a range, such as `QQ+`, `AA**ds` and `15%`, and their weights."""
