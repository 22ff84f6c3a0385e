import os

# As in the app: BLAS threads only get in the way of arrays this narrow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
