"""Firebase's REST and streaming protocol, from the client's side."""
