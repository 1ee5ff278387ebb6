"""Reading ranges, such as `QQ+, A5s-A2s, AQs:0.75` or `AA**ds!AAKK`."""
