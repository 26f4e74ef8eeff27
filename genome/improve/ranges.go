package improve

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/genome/parts"
)

var (
	namedItem  = regexp.MustCompile(`^([A-Za-z_]\w*)\s*(?:=\s*(.*))?$`)
	numberSpan = regexp.MustCompile(`^(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(\s+(?i:by)\s.*)?$`)
	openSpan   = regexp.MustCompile(`^$|^\.\.|\.\.$|\.\.\.`)
	manyValues = regexp.MustCompile(`\.\.|^(?i:spread)\s*\(`)
	// otherDots stand for two dots, and so does the dash after a span's first number, as in -seeds 1-5.
	otherDots = regexp.MustCompile(`:|…|\s(?i:to)\s`)
	dashSpan  = regexp.MustCompile(`^(-?\d+)\s*\p{Pd}\s*(.+)$`)
	// thousands matches what follows the comma of 1,000.
	thousands = regexp.MustCompile(`^0\d\d\b`)
)

// ParseRanges reads lists such as "step=1..99,200..400 by 4,gap". It gives each name the union
// of its ranges, in the form of an EQU's comment, or "" if it has none.
func ParseRanges(lists []string) (map[string]string, error) {
	spans := map[string][]string{}
	for _, list := range lists {
		name := ""
		for _, item := range parts.CutAtCommas(list) {
			span := item
			if match := namedItem.FindStringSubmatch(item); match != nil {
				name, span = match[1], match[2]
				if item == name {
					spans[name] = slices.Clip(spans[name])
					name = "" // so no range can follow
					continue
				}
			}
			span, err := withDots(span)
			switch {
			case err != nil:
				return nil, err
			case name == "" || openSpan.MatchString(span):
				return nil, fmt.Errorf("%q is neither NAME nor NAME=MIN..MAX", item)
			case len(spans[name]) > 0 && thousands.MatchString(span):
				return nil, fmt.Errorf("%q: a comma parts two ranges, so write thousands without one", list)
			}
			spans[name] = append(spans[name], span)
		}
	}
	ranges := map[string]string{}
	for name, union := range spans {
		if ranges[name] = strings.Join(union, ","); len(union) == 1 && !manyValues.MatchString(union[0]) {
			return nil, fmt.Errorf("%q is one value, which leaves nothing to search: give NAME=MIN..MAX", name+"="+union[0])
		}
	}
	return ranges, nil
}

// withDots spells "1-9", "1 to 9" and "9:1" as "1..9".
func withDots(span string) (string, error) {
	typed := span
	span = otherDots.ReplaceAllString(span, "..")
	hasDash := !strings.Contains(span, "..") && dashSpan.MatchString(span)
	if hasDash {
		span = dashSpan.ReplaceAllString(span, "$1..$2")
	}
	bounds := numberSpan.FindStringSubmatch(span)
	if bounds == nil {
		return span, nil
	}
	first, _ := strconv.Atoi(bounds[1]) // the syntax allows only numbers that fit
	last, _ := strconv.Atoi(bounds[2])
	if hasDash && last < first {
		return "", fmt.Errorf("%q may be a range or a subtraction: write %d..%d or %d", typed, last, first, first-last)
	}
	return fmt.Sprintf("%d..%d%s", min(first, last), max(first, last), bounds[3]), nil
}
