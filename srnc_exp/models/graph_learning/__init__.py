"""Methods that learn, model or judge the graph together with the classifier."""
