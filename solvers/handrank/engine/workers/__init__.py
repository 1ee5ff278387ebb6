"""Where a job's chunks run: on threads, or on a Dask cluster."""
