"""An event in a browser: the page of an entrant, and the big screen."""
