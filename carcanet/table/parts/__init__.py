"""What a `Table` hands out, each with one job."""
