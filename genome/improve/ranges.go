package improve

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	namedItem  = regexp.MustCompile(`^([A-Za-z_]\w*)\s*(?:=\s*(.*))?$`)
	numberSpan = regexp.MustCompile(`^(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})$`)
	oneValue   = regexp.MustCompile(`^-?\w+$`)
	openSpan   = regexp.MustCompile(`^$|^\.\.|\.\.$|\.\.\.`)
)

// ParseRanges reads lists such as "step=1..99,200..400 by 4,gap". It gives each name the union
// of its ranges, in the form of an EQU's comment, or "" if it has none.
func ParseRanges(lists []string) (map[string]string, error) {
	ranges := map[string]string{}
	for _, list := range lists {
		name, depth := "", 0
		for item := range strings.SplitSeq(list, ",") {
			item = strings.TrimSpace(item)
			span := item
			if match := namedItem.FindStringSubmatch(item); match != nil && depth == 0 {
				name, span = match[1], match[2]
				if item == name {
					ranges[name] += ""
					name = "" // so no range can follow
					continue
				}
			}
			if name == "" || openSpan.MatchString(span) {
				return nil, fmt.Errorf("%q is neither NAME nor NAME=MIN..MAX", item)
			}
			depth += strings.Count(span, "(") - strings.Count(span, ")")
			ranges[name] = strings.TrimPrefix(ranges[name]+","+rising(span), ",")
		}
	}
	for name, union := range ranges {
		if oneValue.MatchString(union) {
			return nil, fmt.Errorf("%q is one value, which leaves nothing to search: give NAME=MIN..MAX", name+"="+union)
		}
	}
	return ranges, nil
}

// rising spells "9:1" as "1..9".
func rising(span string) string {
	span = strings.Replace(span, ":", "..", 1)
	bounds := numberSpan.FindStringSubmatch(span)
	if bounds == nil {
		return span
	}
	first, _ := strconv.Atoi(bounds[1]) // the syntax allows only numbers that fit
	last, _ := strconv.Atoi(bounds[2])
	return fmt.Sprintf("%d..%d", min(first, last), max(first, last))
}
