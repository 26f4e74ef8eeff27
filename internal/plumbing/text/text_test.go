package text

import "testing"

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{Line("a\tb\nc\x1b[0m\u009b\u202e\xff é"), "a b c\uFFFD[0m\uFFFD\uFFFD\uFFFD é"},
		{Block("a\tb\r\nc\rd\a"), "a\tb\nc\uFFFDd\uFFFD"},
		{Clip("éééé", 4), "éééé"},
		{Clip("ééééé", 4), "ééé…"},
		{Count(-1234567), "-1,234,567"},
		{Count(-123456), "-123,456"},
		{Count(0) + " " + Count(999) + " " + Count(1000), "0 999 1,000"},
		{ASCIISpaces("a\u00a0\xff\u0085\t\u2028é\u3000\u200b"), "a  \xff  \t   é   \u200b"},
		{Rough(999.7), "1.0k"},
		{Rough(12_345_678), "12.3M"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
