package cluster

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/internal/testkit/toy"
)

// newAccountSite starts a server from a config file, whose one account has these
// JetStream limits, and whose one user these permissions.
func newAccountSite(t *testing.T, serverLimits, limits, permissions string) *site {
	const layout = `
		jetstream { %s }
		no_auth_user: u
		accounts { A { jetstream: %s, users: [{user: u, password: secret, permissions: { %s }}] } }`
	options, err := server.ProcessConfigFile(writeFile(t, fmt.Appendf(nil, layout, serverLimits, limits, permissions)))
	if err != nil {
		t.Fatal(err)
	}
	return newSiteWith(t, options)
}

func TestAccountsWithLimitsTakeARun(t *testing.T) {
	const memory, files = jetstream.MemoryStorage, jetstream.FileStorage
	for name, test := range map[string]struct {
		server, account string
		want            jetstream.StorageType
	}{
		"a size is required":         {"", "{max_bytes_required: true}", memory},
		"and the quota is small":     {"", "{max_bytes_required: true, max_mem: 16MB, max_file: 0}", memory},
		"and each stream is smaller": {"", "{max_bytes_required: true, mem_max_stream_bytes: 4MB, max_file: 0}", memory},
		"files only":                 {"", "{max_mem: 0, max_file: 1GB}", files},
		"files only, with a size":    {"", "{max_mem: 0, max_file: 16MB, max_bytes_required: true}", files},
		"hardly any memory":          {"", "{max_mem: 1KB, max_file: 1GB}", files},
		"a server with no memory":    {"max_memory_store: 0", "enabled", files},
		"few unacknowledged jobs":    {"", "{max_ack_pending: 1}", memory},
	} {
		t.Run(name, func(t *testing.T) {
			s := newAccountSite(t, test.server, test.account, "")
			s.employ(Worker{Name: "far", Cores: 2, Prepare: prepareSigning})
			for range 2 { // the first leaves room for the second
				runner := s.runner(new(toy.Game), 0, brisk())
				s.must(s.sign(runner, make([]byte, 1<<20), noisyTasks(10, 10_000)))
				stream, err := runner.link.jetStream.Stream(t.Context(), queuePrefix+runner.id)
				s.must(err)
				if got := stream.CachedInfo().Config.Storage; got != test.want {
					t.Errorf("the queue is in %v storage", got)
				}
			}
		})
	}
}

func TestAnAccountWithNoRoomStartsNoRun(t *testing.T) {
	s := newAccountSite(t, "", "{max_streams: 1}", "")
	_, err := NewRunner(t.Context(), s.link(), 1)
	if err == nil || !strings.Contains(err.Error(), "would not make a queue") || !strings.Contains(err.Error(), "number of streams") {
		t.Errorf("the error is %v", err)
	}
	if left, _ := s.server.Jsz(nil); left.Streams != 0 {
		t.Errorf("%d streams are left", left.Streams)
	}
}

func TestAFullQuotaIsReported(t *testing.T) {
	const small, large = 10, 200_000
	for name, test := range map[string]struct {
		limits      string
		setup, task int
		want        string
	}{
		"by a task":           {"{max_mem: 100KB, max_file: 0}", small, large, "resource limits exceeded"},
		"by a setup":          {"{max_mem: 100KB, max_file: 0}", large, small, "resource limits exceeded"},
		"in a stream's share": {"{max_mem: 100KB, max_file: 0, max_bytes_required: true}", small, 30_000, "maximum bytes exceeded"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newAccountSite(t, "", test.limits, "")
			s.employ(Worker{Name: "far", Cores: 1, Prepare: prepareSigning})
			setup, tasks := make([]byte, test.setup), noisyTasks(4, test.task)

			helped, release := s.runner(new(toy.Game), 1, brisk()), make(chan struct{})
			wait := helped.Runner.Send(t.Context(), setup, func(context.Context, fitness.Task) ([]byte, int, error) { <-release; return nil, 0, nil }, tasks)
			s.awaitNotice(test.want)
			close(release)
			_, err := wait()
			s.must(err)

			err = s.sign(s.runner(new(toy.Game), 0, brisk()), setup, tasks)
			if err == nil || !strings.Contains(err.Error(), "would not take a job") || !strings.Contains(err.Error(), test.want) {
				t.Errorf("with no cores of its own, the error is %v", err)
			}
		})
	}
}

func TestAQuotaThatHoldsOneTaskAtATimeLosesNothing(t *testing.T) {
	s := newAccountSite(t, "", "{max_mem: 100KB, max_file: 0}", "")
	s.employ(Worker{Name: "far", Cores: 2, Prepare: prepareSigning})
	timing := brisk()
	timing.lease = time.Minute // on a busy machine, a task may be refused for long
	s.must(s.sign(s.runner(new(toy.Game), 0, timing), nil, noisyTasks(8, 60_000)))
}

func allow(subjects string) string {
	return `{allow: ["` + strings.ReplaceAll(subjects, " ", `", "`) + `"]}`
}

func TestTheNamedPermissionsAreEnough(t *testing.T) {
	s := newAccountSite(t, "", "enabled", "publish: "+allow(publishSubjects)+", subscribe: "+allow(subscribeSubjects))
	s.employ(Worker{Name: "far", Cores: 2, Prepare: prepareSigning})
	for range 2 {
		runner := s.runner(new(toy.Game), 0, brisk())
		s.must(s.sign(runner, make([]byte, 6<<20), noisyTasks(2, 2<<20)))
		runner.countAsQueued(fitness.Share(noise(0, 2<<20)))
		s.must(s.sign(runner, nil, sharingTasks(1, 1, 2<<20)))
		defer func() { s.must(runner.Close()) }()
	}
	if strings.Contains(s.said(), "ermission") {
		t.Error(s.said())
	}
}

func TestAMissingPermissionIsNamed(t *testing.T) {
	for permissions, want := range map[string]string{
		`publish: {deny: "$JS.API.>"}`:  `Publish to "$JS.API.INFO"`,
		`subscribe: {deny: "_INBOX.>"}`: `Subscription to "_INBOX.`,
	} {
		t.Run(permissions, func(t *testing.T) {
			_, err := Connect(t.Context(), newAccountSite(t, "", "enabled", permissions).server.ClientURL(), Access{}, nil)
			if message := fmt.Sprint(err); !strings.Contains(message, want) || !strings.Contains(message, publishSubjects) ||
				strings.Contains(message, "no JetStream") {
				t.Errorf("the error is %v", err)
			}
		})
	}
}

func TestAnAccountWithoutJetStream(t *testing.T) {
	knock(t, newAccountSite(t, "", "disabled", "").server.ClientURL(), Access{}, "offers no JetStream to this account")
}

func TestEveryServerOfAListIsTriedWithItsOwnLogin(t *testing.T) {
	s := newSiteWith(t, &server.Options{JetStream: true, Username: "u", Password: "secret,/secret"})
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
	runner, err := NewRunner(t.Context(), link, 0)
	s.must(err)
	defer runner.Close()
	s.must(s.sign(playingRunner{Runner: runner}, []byte("setup"), noisyTasks(3, 1)))
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("it keeps %v (%v)", left, err)
	}
}
