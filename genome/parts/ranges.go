package parts

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A span is one item of a constant's range: "7", "1..99", "4..400 by 4" or "spread(4)".
type span struct {
	low, high, stride *formula // the last two may be nil
	grid              *formula // in place of them all
}

var (
	rangeComment = regexp.MustCompile(`^=|^-?\d+(\s*,\s*-?\d+)+\s*(;|$)|^(?i:spread)\s*\(|^[^;]*[^.]\.\.([^.]|$)`)
	spreadSpan   = regexp.MustCompile(`^(?i:spread)\s*\((.*)\)$`)
	strideWord   = regexp.MustCompile(`\s(?i:by)\s`)
	// threeDots matches a range that was mistyped, or that an editor has made an ellipsis of.
	threeDots = regexp.MustCompile(`^-?\d+\s*(\.\.\.|…)\s*[-\d(A-Z]`)
)

// cutRange splits an EQU's comment into its range, if it has one, and its prose.
func cutRange(comment string) (ranges, prose string) {
	if !rangeComment.MatchString(comment) {
		return "", comment
	}
	ranges, prose, _ = strings.Cut(comment, ";")
	return ranges, strings.TrimSpace(prose)
}

func parseRange(text string, line, coreSize int) ([]span, error) {
	var spans []span
	var fault error
	read := func(expression string) *formula {
		f, err := compile(expression, line, coreSize)
		if fault == nil {
			fault = err
		}
		return f
	}
	for _, item := range CutAtCommas(strings.TrimPrefix(text, "=")) {
		low, rest, isRun := strings.Cut(item, "..")
		if match := spreadSpan.FindStringSubmatch(item); match != nil {
			spans = append(spans, span{grid: read(match[1])})
		} else if !isRun {
			spans = append(spans, span{low: read(item)})
		} else if bounds := strideWord.Split(rest, 2); len(bounds) == 2 {
			spans = append(spans, span{low: read(low), high: read(bounds[0]), stride: read(bounds[1])})
		} else {
			spans = append(spans, span{low: read(low), high: read(rest)})
		}
	}
	if fault != nil {
		return nil, errors.New("in the range, " + fault.Error())
	}
	return spans, nil
}

// CutAtCommas cuts a list of ranges at the commas outside parentheses.
func CutAtCommas(text string) []string {
	var items []string
	depth, begin := 0, 0
	for at, sign := range text {
		depth += truth(sign == '(') - truth(sign == ')')
		if sign == ',' && depth == 0 {
			items, begin = append(items, strings.TrimSpace(text[begin:at])), at+1
		}
	}
	return append(items, strings.TrimSpace(text[begin:]))
}

// A domain is the values that a constant may take in one design.
type domain []series

// A series is count values from low in steps of stride, or else those of a sorted list.
type series struct {
	low, stride, count int
	list               []int
}

// largestValue keeps a constant within what pMARS reads on every machine.
const largestValue = 1<<31 - 1

func (in *instance) newDomain(spans []span) domain {
	d := in.memory.series.room(len(spans))
	for _, span := range spans {
		if span.grid != nil {
			list := in.codec.strides.OnGrid(span.grid.value(in))
			d = append(d, series{count: len(list), list: list})
			continue
		}
		low := span.low.value(in)
		high, stride := low, 1
		if span.high != nil {
			high = span.high.value(in)
		}
		if span.stride != nil {
			stride = span.stride.value(in)
		}
		switch {
		case stride < 1:
			in.fail("the stride must be at least 1")
		case low < -largestValue || high > largestValue:
			in.fail("the range goes over the limit of 2,147,483,647")
		case low <= high:
			d = append(d, series{low: low, stride: stride, count: (high-low)/stride + 1})
		}
	}
	return d
}

func (d domain) size() int {
	size := 0
	for _, s := range d {
		size += s.count
	}
	return size
}

// at gives a value by its index, which wraps round.
func (d domain) at(index int) int {
	index = modulo(index, d.size())
	for index >= d[0].count {
		index, d = index-d[0].count, d[1:]
	}
	if d[0].list != nil {
		return d[0].list[index]
	}
	return d[0].low + index*d[0].stride
}

// index finds a value, or gives -1.
func (d domain) index(value int) int {
	before := 0
	for _, s := range d {
		if at, found := slices.BinarySearch(s.list, value); found {
			return before + at
		}
		if past := value - s.low; s.stride > 0 && past >= 0 && past%s.stride == 0 && past/s.stride < s.count {
			return before + past/s.stride
		}
		before += s.count
	}
	return -1
}
