package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// nextURL finds the commas that begin a URL. Any other may be part of a secret.
var nextURL = regexp.MustCompile(`(?i),\s*((nats|tls|wss?)://)`)

// parseServers reads a list of URLs. It gives the list without its secrets, and
// each server's URL with its secret well escaped. A server without a login has
// that of the one before it. No parser sees a secret, since it would quote one
// that is not well escaped in its error.
func parseServers(list string) (address string, servers []string, err error) {
	var shown []string
	var user *url.Userinfo
	for entry := range strings.SplitSeq(nextURL.ReplaceAllString(strings.TrimSpace(list), "\x00$1"), "\x00") {
		prefix := ""
		if scheme, rest, found := strings.Cut(entry, "://"); found && !strings.ContainsAny(scheme, "@,:") {
			prefix, entry = scheme+"://", rest
		}
		if at := strings.LastIndex(entry, "@"); at >= 0 {
			if _, between, _ := strings.Cut(entry[:at], "@"); strings.Contains(between, ",") {
				return "", nil, errors.New("the list of NATS servers is ambiguous: " +
					"begin each URL with nats://, and write an @ in a password or token as %40")
			}
			user, entry = parseUserInfo(entry[:at]), entry[at+1:]
		}
		for _, host := range strings.FieldsFunc(entry, func(r rune) bool { return r == ',' || r == ' ' }) {
			server, err := url.Parse(cmp.Or(prefix, "nats://") + host)
			if err != nil {
				return "", nil, fmt.Errorf("the URL of the NATS server: %w", err)
			}
			server.User = user
			shown, servers = append(shown, prefix+host), append(servers, server.String())
		}
	}
	if len(servers) == 0 {
		return "", nil, errors.New("the URL of the NATS server is empty")
	}
	return strings.Join(shown, ","), servers, nil
}

func parseUserInfo(info string) *url.Userinfo {
	unescape := func(escaped string) string {
		plain, _ := url.PathUnescape(escaped)
		return cmp.Or(plain, escaped)
	}
	if user, password, found := strings.Cut(info, ":"); found {
		return url.UserPassword(unescape(user), unescape(password))
	}
	return url.User(unescape(info))
}
