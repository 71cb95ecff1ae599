package remote

import (
	"net/url"
	"testing"
)

func TestWhichLinksAreFollowed(t *testing.T) {
	t.Setenv("SOME_KEY", "a long key")
	distant, near := Service{URL: "https://api.example/v1", KeyVariable: "SOME_KEY"}, Service{URL: "http://localhost:8000"}
	for _, c := range []struct {
		Service
		link     string
		followed bool
	}{
		{distant, "https://files.example/a.png?signature=1", true},
		{distant, "http://files.example/a.png", false},
		{distant, "https://files.example/a.png?key=a+long+key", false},
		{distant, "https://localhost:8001/a.png", false},
		{distant, "https://[::1]/a.png", false},
		{distant, "file:///a.png", false},
		{near, "http://127.0.0.1:8001/a.png", true},
		{Service{URL: "http://studio.example:8000/v1"}, "http://studio.example:8000/a.png", true},
	} {
		if link, _ := url.Parse(c.link); c.mayFollow(link) != c.followed {
			t.Errorf("from %s, following %s should be %v", c.URL, c.link, c.followed)
		}
	}
}

func TestOnlyLoopbackIsOnThisMachine(t *testing.T) {
	for address, want := range map[string]bool{
		"http://127.0.0.1:1/v1": true, "http://LOCALHOST": true, "http://[::1]:2": true,
		"http://localhost.example": false, "http://127.0.0.1.example": false, "http://localhost@example": false,
		"http://192.0.2.1": false, "": false,
	} {
		if IsLoopback(address) != want {
			t.Errorf("%q should give %v", address, want)
		}
	}
}
