package cluster

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/evolve/evolve/internal/testkit"
)

// newAccountSite starts a server from a config file, whose one account has these
// settings, and whose one user these permissions.
func newAccountSite(t *testing.T, account, permissions string) *site {
	const layout = `
		jetstream {}
		no_auth_user: u
		accounts { A { %s, users: [{user: u, password: secret, permissions: { %s }}] } }`
	options, err := server.ProcessConfigFile(writeFile(t, fmt.Appendf(nil, layout, account, permissions)))
	if err != nil {
		t.Fatal(err)
	}
	return newSiteWith(t, options)
}

func TestAccountsWithLimitsTakeARunAndKeepNothingOfIt(t *testing.T) {
	const only = `publish: {allow: "` + allSubjects + `"}, subscribe: {allow: "` + allSubjects + `"}`
	for _, account := range []string{
		"jetstream: enabled", "jetstream: disabled", "jetstream: {max_mem: 1KB, max_file: 0, max_bytes_required: true}",
		"limits: {max_payload: 4096}",
	} {
		t.Run(account, func(t *testing.T) {
			s := newAccountSite(t, account, only)
			s.employ(Worker{Name: "far", Cores: 2, Prepare: prepareSigning})
			s.sign(s.runner(nil, 0, brisk()), noise(0, 2<<20), noisyTasks(4, 100_000))
			if kept, _ := s.server.Jsz(nil); kept.Streams > 0 || strings.Contains(s.said(), "ermission") {
				t.Errorf("there are %d streams, after:\n%s", kept.Streams, s.said())
			}
		})
	}
}

func TestAMissingPermissionIsNamed(t *testing.T) {
	for permissions, want := range map[string]string{
		`publish: {deny: "evolve.>"}`:   `Publish to "evolve.`,
		`subscribe: {allow: "other.>"}`: `Subscription to "evolve.`,
	} {
		t.Run(permissions, func(t *testing.T) {
			_, err := Connect(t.Context(), newAccountSite(t, "jetstream: disabled", permissions).server.ClientURL(), Access{}, nil)
			if message := fmt.Sprint(err); !strings.Contains(message, want) || !strings.Contains(message, allSubjects) {
				t.Errorf("the error is %v", err)
			}
		})
	}
	t.Run("for one subject", func(t *testing.T) {
		s := newAccountSite(t, "jetstream: disabled", `publish: {deny: "evolve.jobs.>"}`)
		s.employ(Worker{Name: "far", Cores: 1, Prepare: prepareSigning})
		s.runner(nil, 0, brisk())
		s.awaitNotice(`Publish to "evolve.jobs.`)
	})
}

func TestEveryServerOfAListIsTriedWithItsOwnLogin(t *testing.T) {
	s := newSiteWith(t, &server.Options{Username: "u", Password: "secret,/secret"})
	servers := strings.NewReplacer("UP", s.server.Addr().String(), "DOWN", testkit.RefusingAddress(t), "LOGIN", "u:secret,/secret")
	for list, want := range map[string]string{
		"nats://LOGIN@UP,nats://LOGIN@DOWN":      "",
		"nats://LOGIN@DOWN,nats://LOGIN@UP":      "",
		"nats://LOGIN@UP, NATS://v:secret@DOWN,": "",
		"nats://v:secret@DOWN , nats://LOGIN@UP": "",
		"nats://DOWN,nats://LOGIN@UP":            "",
		"nats://LOGIN@DOWN,nats://UP":            "",
		"LOGIN@DOWN,UP":                          "",
		"LOGIN@UP,LOGIN@DOWN":                    "ambiguous",
		" , ":                                    "is empty",
	} {
		knock(t, servers.Replace(list), Access{}, want)
	}
}

// What is not there while the server runs cannot be left by a kill.
func TestAListeningRunKeepsNoFolder(t *testing.T) {
	folder := t.TempDir()
	for _, variable := range []string{"TMPDIR", "TMP"} {
		t.Setenv(variable, folder)
	}
	link := listen(t, Access{})
	s := &site{T: t}
	go func() { _ = Worker{Name: "far", Cores: 1, Prepare: prepareSigning}.Serve(t.Context(), link) }()
	runner, err := NewRunner(link, 0)
	s.must(err)
	defer runner.Close()
	s.sign(playingRunner{Runner: runner}, []byte("setup"), noisyTasks(3, 1))
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("it keeps %v (%v)", left, err)
	}
}
