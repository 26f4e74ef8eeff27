package sim

// Spread orders the starts of a pair so that every prefix is an even sample of
// the places and of who moves first. Pairs with nearly the same number of
// starts get nearly the same places.
func Spread(starts int) []int {
	// Steps of the golden ratio leave no wide gap at any length, and share no
	// period with a bomber's stride.
	const goldenStep = 0x9E3779B9
	places := starts / 2
	order := make([]int, 0, starts)
	taken := make([]bool, places)
	for turn := uint32(1 << 31); len(order) < places; turn += goldenStep {
		if place := int(uint64(turn) * uint64(places) >> 32); !taken[place] {
			taken[place] = true
			order = append(order, 2*place+len(order)%2)
		}
	}
	// The two starts of one place mostly end alike, so the second ones go last.
	for _, start := range order[:places] {
		order = append(order, start^1)
	}
	return order
}
