"""Writes the made-up support tickets beside this file: python examples/make_tickets.py

Four teams have labelled some of their tickets. Two more topics belong to no team, and have no
label anywhere. A third one turns up in the following week.
"""

import csv
import random
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path

# Per topic: what a ticket is about, what is wrong with it, and a detail.
TOPICS = {
    "billing": (
        "invoice|monthly invoice|card payment|subscription fee|refund|payment receipt",
        "charged twice|shows the wrong amount|lacks the VAT number|was declined|is overdue",
        "on the annual plan|on my bank statement|after the price change|this billing period",
    ),
    "accounts": (
        "password|password reset|login|login code|username|two-factor login",
        "is rejected|has expired|is locked|is not recognised|keeps signing me out",
        "on the sign-in page|for the admin account|after too many attempts|for a new account",
    ),
    "shipping": (
        "parcel|delivery|parcel tracking|courier delivery|package|shipment",
        "never arrived|arrived damaged|is held at customs|went to a neighbour|is delayed",
        "at the depot|despite express shipping|at my old address|since leaving the warehouse",
    ),
    "apps": (
        "Android app|iPhone app|tablet app|app update|desktop app|mobile app",
        "crashes|freezes|drains the battery|will not install|has a blank screen",
        "on startup|in dark mode|in the latest version|when syncing offline",
    ),
    "privacy": (
        "personal data|browsing data|GDPR request|tracking consent|data export|cookie consent",
        "must be erased|was shared|is kept too long|was sold to advertisers|should be deleted",
        "under privacy law|without my permission|against your privacy policy|by third parties",
    ),
    "vouchers": (
        "gift voucher|discount voucher|coupon|promo coupon|gift card|loyalty voucher",
        "cannot be redeemed|has no balance|gives no discount|is invalid|was redeemed already",
        "at checkout|in the summer sale|from the birthday promotion|on sale items",
    ),
}
LATER = {
    "warranty": (
        "warranty claim|warranty repair|extended warranty|repair request|replacement unit",
        "was turned down|takes too long|needs a technician|does not cover the motor",
        "under the guarantee|at the repair centre|for a faulty motor|within the warranty year",
    ),
}
UNNAMED = ("privacy", "vouchers", "warranty")
OPENINGS = ("", "", "", "Urgent:", "Help:", "Question:", "Again:", "Hello,")
COLUMNS = ["id", "opened", "channel", "replies", "subject", "team"]


def ticket(number: int, topic: str, labelled: bool, rng: random.Random) -> list[object]:
    subject, fault, detail = (rng.choice(part.split("|")) for part in (TOPICS | LATER)[topic])
    if rng.random() < 0.15:  # real tickets stray from their topic
        detail = rng.choice(TOPICS[rng.choice(list(TOPICS))][2].split("|"))
    return [
        f"T{number:04}",
        date(2024, 1, 1) + timedelta(days=number // 2),
        rng.choice(["email", "chat", "phone"]),
        rng.randrange(6),
        f"{rng.choice(OPENINGS)} {subject} {fault} {detail}".strip(),
        topic if labelled and topic not in UNNAMED else "",
    ]


def write(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main(folder: Path) -> list[str]:
    """Write the four files, and return the topic of each row of more_tickets.csv."""
    rng = random.Random(0)
    topics = rng.choices(list(TOPICS), [0.5 if t in UNNAMED else 1 for t in TOPICS], k=600)
    tickets = [ticket(n, topic, rng.random() < 0.4, rng) for n, topic in enumerate(topics, 1)]
    write(folder / "tickets.csv", COLUMNS, tickets)

    links = []
    for row, topic in zip(tickets, topics, strict=True):
        alike = [other for other, its in zip(tickets, topics, strict=True) if its == topic]
        links += [[row[0], rng.choice(alike if rng.random() < 0.85 else tickets)[0]] for _ in "ab"]
    write(folder / "links.csv", ["source", "target"], (ab for ab in links if ab[0] != ab[1]))

    later = [ticket(n, topic, False, rng)[:-1] for n, topic in enumerate([*TOPICS] * 2, 601)]
    write(folder / "new_tickets.csv", COLUMNS[:-1], later)

    # tickets.csv a week later, with 200 more rows.
    added = rng.choices([*topics, *["warranty"] * 120], k=200)
    tickets += [ticket(n, topic, False, rng) for n, topic in enumerate(added, 613)]
    write(folder / "more_tickets.csv", COLUMNS, tickets)
    return topics + added


if __name__ == "__main__":
    main(Path(__file__).parent)
