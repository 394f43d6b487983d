"""What presenting, lessons and the classroom share."""
