"""The second screen: a page for phones and televisions, served by the computer that they sit at."""
