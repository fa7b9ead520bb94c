"""Reading and writing the formats that the contract borrows, such as JSON, AsyncAPI and trace context."""
