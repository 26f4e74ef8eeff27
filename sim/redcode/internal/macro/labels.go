package macro

// Labels gives a label for each address that has one: the first in the alphabet.
func (p *Program) Labels() map[int]string {
	labels := map[int]string{}
	for name, known := range p.symbols {
		if other, taken := labels[known.value]; known.kind == label && (!taken || name < other) {
			labels[known.value] = name
		}
	}
	return labels
}

// LabelCounts counts the labels of each instruction.
func (p *Program) LabelCounts() []int {
	counts := make([]int, p.Length)
	for _, known := range p.symbols {
		if known.kind == label && known.value < p.Length {
			counts[known.value]++
		}
	}
	return counts
}
