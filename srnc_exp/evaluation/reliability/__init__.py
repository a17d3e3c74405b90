"""What a run can say of its own accuracy on the nodes whose labels it does not have."""
