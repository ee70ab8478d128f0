"""Tells recipients about scans."""

URGENT = {"out-for-delivery", "failed-attempt", "ready-for-pickup"}


def on_scan(scan, mail, digest):
    if scan.kind in URGENT:
        mail.send_now(scan)
    else:
        digest.add(scan)


def each_evening(mail, digest):
    for parcel, scans in digest.take_all():
        mail.send_digest(parcel, scans)
