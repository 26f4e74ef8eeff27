package text

import (
	"fmt"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Count writes a number with its thousands apart: 65,535.
func Count[N ~int | ~int64](number N) string {
	return message.NewPrinter(language.English).Sprint(int64(number))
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
