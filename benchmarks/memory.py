"""What one process holds of its own after a solve. Pages of a shared file are left out."""

from pathlib import Path

from core import Range, Spot, showdown_equity, solve_push_fold


def private_megabytes() -> int:
    """On Linux."""
    lines = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return round(1024 * int(lines["RssAnon"].split()[0]) / 1e6)


def main() -> None:
    """Run it twice if the cache is empty."""
    players = [{"stack": stack} for stack in (30, 22, 18, 15, 12, 10, 8, 6, 4)]
    table = {"version": 1, "players": players, "blinds": {"small": 0.5, "big": 1}, "payouts": [50, 30, 20]}
    solve_push_fold(Spot.from_dict(table))
    print(f"After a nine-handed solve: {private_megabytes()} MB")
    showdown_equity(*map(Range.parse, ("any", "22+, A2+, K2+", "any")))
    print(f"After using the whole three-way table too: {private_megabytes()} MB")


if __name__ == "__main__":
    main()
