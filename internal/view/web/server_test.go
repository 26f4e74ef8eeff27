package web

import (
	"net/http"
	"strings"
	"testing"
)

// hostileHill has markup in a name and in a comment.
var hostileHill = map[string]string{`"><img src=x onerror=alert(1)>.red`: ";name </pre><script>alert(1)</script>\nmov.i 0, 1\n"}

func TestOnlyItsOwnNameIsAnswered(t *testing.T) {
	f := newFixture(t, "nano", nil)
	for host, want := range map[string]int{
		"": 200, "localhost:1": 200, "[::1]:80": 200, "Evolve.Test": 200, "192.0.2.1": 200, "192.0.2.1:8094": 200, "[2001:db8::1]:8094": 200,
		"other.test": 403, "localhost.other.test": 403, "127.0.0.1.other.test": 403, "192.0.2.1.other.test:80": 403, ":80": 403,
	} {
		if got, _ := f.request(t, http.MethodGet, host, "/"); got != want {
			t.Errorf("Host %q: status %d, want %d", host, got, want)
		}
	}
	if got, _ := f.request(t, http.MethodPost, "", "/run/1"); got != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", got)
	}
}

func TestABadAddressIsExplained(t *testing.T) {
	f := newFixture(t, "nano", nil)
	if page := f.get(t, "/run/1"); !strings.Contains(page, "not finished its first generation") {
		t.Errorf("before generation 0:\n%s", page)
	}
	f.searchTo(t, 0)
	const pair = "?run=1&warrior=1&opponent=1"
	for path, want := range map[string]string{
		"/nowhere":                           "no such page",
		"/run/2":                             "no run 2",
		"/run/one":                           "run must be a whole number",
		"/run/1?warrior=999":                 "no warrior 999",
		"/replay?run=1&warrior=1&opponent=3": "no opponent 3",
		"/replay?run=2&warrior=1&opponent=1": "no warrior 1",
		"/replay" + pair + "&start=142":      "from 0 to 141",
		"/replay" + pair + "&offset=1":       "offset",
		"/frame" + pair + "&start=142":       "from 0 to 141",
		"/frame" + pair + "&tick=-1":         "tick must be a whole number",
	} {
		if status, body := f.request(t, http.MethodGet, "", path); status/100 != 4 || !strings.Contains(body, want) {
			t.Errorf("%s: status %d, and want %q in\n%s", path, status, want, body)
		}
	}
	if page := f.get(t, "/replay"+pair+"&offset=40"); !strings.Contains(page, "offset 40, moving first") {
		t.Errorf("offset 40 is not shown:\n%s", page)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	f := newFixture(t, "nano", hostileHill)
	f.searchTo(t, 0)
	var report strings.Builder
	check(t, Report(t.Context(), &report, f.store, 0))
	for name, page := range map[string]string{
		"report": report.String(), "run": f.get(t, "/run/1"), "replay": f.get(t, "/replay?run=1&warrior=1&opponent=1"),
	} {
		if strings.Contains(page, "<img") || strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;img src=x") {
			t.Errorf("the %s page lets markup through, or lacks the name", name)
		}
	}
	for _, outside := range []string{"<script", `href="/`, "http://127", "url("} {
		if strings.Contains(report.String(), outside) {
			t.Errorf("the report holds %s", outside)
		}
	}
}
