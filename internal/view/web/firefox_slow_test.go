//go:build slow

package web

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
)

// firefoxPreferences keep it to the test's own server, which it knows by address.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
`

// TestSlowSmokeInFirefox needs no driver: each page gets testdata/smoke.js, which uses it and reports back.
func TestSlowSmokeInFirefox(t *testing.T) {
	t.Parallel()
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		testkit.Missing(t, "firefox-esr")
	}
	f := newFixture(t, "nano", nil)
	f.searchTo(t, 1)

	verdicts, routes := make(chan string, 1), http.NewServeMux()
	routes.Handle("GET /smoke/", http.StripPrefix("/smoke/", http.FileServer(http.Dir("testdata"))))
	routes.HandleFunc("POST /smoke/report", func(_ http.ResponseWriter, r *http.Request) {
		verdict, _ := io.ReadAll(r.Body)
		select {
		case verdicts <- string(verdict):
		default:
		}
	})
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		f.Config.Handler.ServeHTTP(w, r)
		if strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") {
			fmt.Fprint(w, `<script type="module" src="/smoke/smoke.js"></script>`)
		}
	})

	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o666))
	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	defer stop()
	browser := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, serveForTest(t, routes)+"/run/1")
	browser.Env = append(os.Environ(), "HOME="+profile)
	// Its helper processes hold this pipe, so Wait also waits for them to leave the profile.
	browser.Stdout, browser.WaitDelay = io.Discard, 10*time.Second
	check(t, browser.Start())
	select {
	case verdict := <-verdicts:
		if verdict != "ok" {
			t.Error(verdict)
		}
	case <-ctx.Done():
		t.Error("Firefox never reported")
	}
	stop()
	_ = browser.Wait() // it was killed
}
