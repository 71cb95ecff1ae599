package film

import (
	"caskfilm/film/edit"
	filmguides "caskfilm/mcp/guidance/film"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
)

var guidanceTools = []tool{
	func(*edit.Editor) host.Tool { return common.Guidance(filmguides.Guides) },
}
