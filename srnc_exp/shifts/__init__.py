"""Dataset to Tasks and their withheld answers."""
