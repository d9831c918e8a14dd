"""The shipped networks and the code that opens them."""
