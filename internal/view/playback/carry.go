package playback

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// Carry takes conditions across an edit, from one version of the warriors to another. One on a
// line moves with that line, and goes when it is deleted. They must be spelt as [Narrator.Breakpoint] spells them.
func Carry(conditions []Condition, from, to []Warrior) (carried []Condition) {
	for _, c := range conditions {
		before, after, _ := strings.Cut(c.Where, ":")
		owner, _ := strconv.Atoi(before)
		line, _ := strconv.Atoi(after)
		if owner >= 1 && owner <= min(len(from), len(to)) && line >= 1 && line <= len(from[owner-1].Source) {
			moved, kept := findAgain(from[owner-1].Source, to[owner-1].Source, line-1)
			if !kept {
				continue
			}
			c.Where = LineWord(owner, 1+moved)
		}
		carried = append(carried, c)
	}
	return carried
}

// findAgain gives the index that a line has after an edit.
func findAgain(before, after []string, index int) (moved int, kept bool) {
	head, tail, most := 0, 0, min(len(before), len(after))
	for head < most && before[head] == after[head] {
		head++
	}
	for head+tail < most && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	switch {
	case index < head:
		return index, true
	case index >= len(before)-tail:
		return index + len(after) - len(before), true
	}
	before, after = before[head:len(before)-tail], after[head:len(after)-tail]
	moved, kept = findAmongChanges(before, after, index-head)
	return head + moved, kept
}

// findAmongChanges pairs the lines that are in both versions, in their order where several are
// alike. A line that is left over has become the most similar of the new ones, unless
// that is more similar to another.
func findAmongChanges(before, after []string, index int) (moved int, kept bool) {
	spare := map[string][]int{}
	for i, line := range after {
		spare[line] = append(spare[line], i)
	}
	var gone []int
	for i, line := range before {
		switch {
		case len(spare[line]) == 0:
			gone = append(gone, i)
		case i == index:
			return spare[line][0], true
		default:
			spare[line] = spare[line][1:]
		}
	}
	moved, least := 0, math.MaxInt
	for i, line := range after {
		if unpaired := spare[line]; len(unpaired) > 0 && unpaired[0] == i && strings.TrimSpace(line) != "" {
			if edits := distance(before[index], line); edits < least {
				moved, least = i, edits
			}
		}
	}
	isCloser := func(other int) bool { return distance(before[other], after[moved]) < least }
	return moved, least < math.MaxInt && !slices.ContainsFunc(gone, isCloser)
}

func distance(a, b string) int {
	const longest = 100 // the cost grows with its square
	squeeze := func(line string) string { return text.Clip(strings.Join(strings.Fields(line), " "), longest) }
	return levenshtein.ComputeDistance(squeeze(a), squeeze(b))
}
