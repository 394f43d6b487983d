"""The inner loops of showdowns among ranges, which Numba compiles. Every module here but `arrays` imports Numba."""
