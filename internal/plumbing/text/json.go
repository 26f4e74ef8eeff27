package text

import (
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// JSON encodes a value on one line. It also escapes the control and invisible
// characters that JSON leaves bare, since a terminal obeys them.
func JSON(value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	safe := make([]byte, 0, len(encoded))
	for _, r := range string(encoded) {
		if r < 0x7f || !unicode.In(r, unicode.Cc, unicode.Cf) {
			safe = utf8.AppendRune(safe, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	return safe, nil
}
