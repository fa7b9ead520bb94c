"""What any worker process needs, whatever its roles: settings, logs, metrics, loops and limits."""
