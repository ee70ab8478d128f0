"""Stores the scans that carriers report."""

from datetime import UTC


def store_scan(database, parcel, carrier, kind, scanned_at):
    database.execute(
        "INSERT INTO scans (parcel, carrier, kind, at_utc, depot_offset) VALUES (%s, %s, %s, %s, %s)"
        " ON CONFLICT (carrier, parcel, at_utc) DO NOTHING",
        (parcel, carrier, kind, scanned_at.astimezone(UTC), scanned_at.utcoffset()),
    )
