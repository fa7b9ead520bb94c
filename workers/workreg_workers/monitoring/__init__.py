"""What a worker shows of itself: metrics, probes, and answers to service discovery."""
