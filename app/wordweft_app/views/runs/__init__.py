"""Every run's scores, which differences are significant, and how far the runs agree."""
