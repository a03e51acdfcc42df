"""What all requests and replies share."""
