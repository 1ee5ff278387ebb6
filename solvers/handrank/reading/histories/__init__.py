"""Reading the hands that poker rooms record. Each format's reader gives a `PlayedHand`."""
