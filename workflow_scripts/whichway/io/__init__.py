"""Files: listing and decoding images, their metadata, users' tables, Parquet and atomic writes."""
