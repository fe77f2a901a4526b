"""How evenly usable completions fall on a modality's questions, in seeded simulations."""

from statistics import median

from harness.arrivals import spread

RUNS = 51

# Mean seconds between arrivals, and whether the study has a quota.
SCENARIOS = {
    "Steady, one every 5 minutes": (300, False),
    "Steady, one a minute": (60, False),
    "Steady, one a minute, quota of 281": (60, True),
    "Burst, one a second": (1, False),
    "Burst, one a second, quota of 281": (1, True),
}


def main() -> None:
    print(f"Widest gap within a modality, over {RUNS} simulated studies.\n")
    print(
        "| Arrivals | Median | Worst | Median if dealt at random | Ratio |\n|---|---|---|---|---|"
    )
    chance = median(spread(seed, 300, balanced=False) for seed in range(RUNS))
    for name, (gap, quota) in SCENARIOS.items():
        gaps = [spread(seed, gap, quota) for seed in range(RUNS)]
        ours = median(gaps)
        print(f"| {name} | {ours} | {max(gaps)} | {chance} | {chance / ours:.1f} |")


if __name__ == "__main__":
    main()
