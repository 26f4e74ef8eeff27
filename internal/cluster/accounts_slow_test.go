//go:build slow

package cluster

import (
	"fmt"
	"strings"
	"testing"
)

// The server does not answer what it forbids, so each of these waits for a timeout.
func TestSlowAPermissionThatTheQueueLacksStartsNoRun(t *testing.T) {
	for _, subject := range []string{"$O.", "$JS.API.STREAM.CREATE.", "$JS.API.CONSUMER."} {
		t.Run(subject, func(t *testing.T) {
			s := newAccountSite(t, "", "enabled", fmt.Sprintf(`publish: {deny: "%s>"}`, subject))
			_, err := NewRunner(t.Context(), s.link(), 1)
			if message := fmt.Sprint(err); !strings.Contains(message, "a permission is missing") || !strings.Contains(message, `"`+subject) {
				t.Errorf("the error is %v", err)
			}
		})
	}
}
