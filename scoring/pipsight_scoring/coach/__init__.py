"""What exact values can tell beyond the best move: odds, winning chances, a review, and whether the dice are fair."""
