"""Finding and masking personal details, written or spoken. No I/O and no clock."""
