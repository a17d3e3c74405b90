"""What a person does with found groups, and what one run hands on to the next."""
