package text

import "time"

// Seconds writes a span of time in about three digits: 420ms, 12.5s, 3m20s.
func Seconds(seconds float64) string {
	span := time.Duration(seconds * float64(time.Second))
	switch {
	case span >= time.Minute:
		return span.Round(time.Second).String()
	case span >= time.Second:
		return span.Round(time.Second / 10).String()
	}
	return span.Round(time.Millisecond).String()
}
