"""The views of the ICM calculator."""
