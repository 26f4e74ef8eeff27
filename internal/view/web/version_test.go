package web

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/view/playback"
)

// The page would take the answer's lines for those of its own edition, and move its breakpoints twice.
func TestASaveDuringARequestOutdatesItsAnswer(t *testing.T) {
	t.Parallel()
	_, lineUp := battleHandler(t, games.Spec{Rules: "nano"}, "jmp 0", "jmp 0")
	edition, routes := "before", http.NewServeMux()
	s := newReplays(func(context.Context, pairKey) (match, error) {
		edition = "after"
		return match{lineUp, func(int) []playback.Warrior { return make([]playback.Warrior, 2) }, nil}, nil
	})
	s.identify = func(context.Context, pairKey) string { return edition }
	s.addRoutes(routes)

	for _, want := range []int{http.StatusResetContent, http.StatusOK} {
		response, address := httptest.NewRecorder(), "/breakpoints?version="+s.version(t.Context(), pairKey{})
		routes.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
		if response.Code != want {
			t.Errorf("the status is %d, want %d", response.Code, want)
		}
	}
}
