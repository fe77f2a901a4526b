"""How evenly usable completions fall on a modality's questions, in seeded simulations."""

from statistics import median

from harness.arrivals import spread

RUNS = 51

# Mean seconds between arrivals, and what limits them.
SCENARIOS = {
    "Steady, one every 5 minutes": (300, ""),
    "Steady, one a minute": (60, ""),
    "Steady, one a minute, quota of 281": (60, "quota"),
    "Burst, one a second": (1, ""),
    "Burst, one a second, quota of 281": (1, "quota"),
    "Burst, one a second, 281 places at a recruiter": (1, "recruiter"),
}


def main() -> None:
    print(f"Widest gap within a modality, over {RUNS} simulated studies.\n")
    print(
        "| Arrivals | Median | Worst | Median if dealt at random | Ratio |\n|---|---|---|---|---|"
    )
    chance = median(spread(seed, 300, balanced=False) for seed in range(RUNS))
    for name, (gap, limit) in SCENARIOS.items():
        gaps = [spread(seed, gap, limit) for seed in range(RUNS)]
        ours = median(gaps)
        print(f"| {name} | {ours} | {max(gaps)} | {chance} | {chance / ours:.1f} |")


if __name__ == "__main__":
    main()
