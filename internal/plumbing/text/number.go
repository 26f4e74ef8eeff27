package text

import (
	"fmt"
	"strconv"
)

// Count writes a number with its thousands apart: 65,535. It does without
// x/text/message, whose tables every call of mars would wait for.
func Count[N ~int | ~int64](number N) string {
	digits := strconv.FormatInt(int64(number), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Rough writes a number in about three digits: 12.4k.
func Rough(number float64) string {
	switch {
	case number >= 999_500:
		return fmt.Sprintf("%.1fM", number/1e6)
	case number >= 999.5:
		return fmt.Sprintf("%.1fk", number/1e3)
	case number >= 10:
		return fmt.Sprintf("%.0f", number)
	}
	return fmt.Sprintf("%.1f", number)
}
