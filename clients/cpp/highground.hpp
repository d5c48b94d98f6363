// A single-header C++17 client for Highground. `Client` talks to a `highground bot` process. `Pack` reads the files of
// `highground export`, for tournaments that allow no second process. See docs/reference/bot-api.md.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
extern "C" char** environ;
#endif

namespace highground {

/** `code` is the JSON-RPC error code, or 0. `parameter` names the parameter at fault, if there is one. */
struct Error : std::runtime_error {
  int code;
  std::string parameter;
  explicit Error(const std::string& message, int code = 0, std::string parameter = "")
      : std::runtime_error(message), code(code), parameter(std::move(parameter)) {}
};

/** A BWAPI::Position, or a BWAPI::TilePosition where a tile is meant. */
struct Point {
  int x = 0, y = 0;
};

/** A JSON value. A missing key or index reads as null. */
class Json {
 public:
  Json() = default;
  Json(bool value) : kind_(Kind::Boolean), number_(value) {}
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Json(Number value) : kind_(Kind::Number), number_(static_cast<double>(value)) {}
  Json(std::string value) : kind_(Kind::String), text_(std::move(value)) {}
  Json(const char* value) : Json(std::string(value)) {}
  Json(Point point) : kind_(Kind::Array), items_{Json(point.x), Json(point.y)} {}

  static Json createArray(std::vector<Json> items = {}) {
    Json array;
    array.kind_ = Kind::Array;
    array.items_ = std::move(items);
    return array;
  }
  static Json createObject(std::initializer_list<std::pair<const char*, Json>> members = {}) {
    Json object;
    object.kind_ = Kind::Object;
    for (const auto& [key, value] : members) object.setMember(key, value);
    return object;
  }
  static Json parseText(const std::string& text) {
    const char* cursor = text.c_str();
    return parseValue(cursor, cursor + text.size(), 0);
  }

  Json& setMember(const std::string& key, Json value) {
    kind_ = Kind::Object;
    const size_t index = findKey(key);
    if (index == keys_.size()) keys_.push_back(key), items_.emplace_back();
    items_[index] = std::move(value);
    return *this;
  }
  void appendItem(Json item) {
    kind_ = Kind::Array;
    items_.push_back(std::move(item));
  }

  bool isNull() const { return kind_ == Kind::Null; }
  bool toBool() const { return number_ != 0; }
  double toDouble() const { return kind_ == Kind::Number ? number_ : NAN; }
  int toInt() const { return static_cast<int>(std::lround(number_)); }
  const std::string& toString() const { return text_; }
  Point toPoint() const { return {getItem(0).toInt(), getItem(1).toInt()}; }
  /** The items of an array, or the values of an object. */
  const std::vector<Json>& getItems() const { return items_; }
  const Json& getItem(size_t index) const {
    static const Json null;
    return index < items_.size() ? items_[index] : null;
  }
  const Json& operator[](const std::string& key) const { return getItem(kind_ == Kind::Object ? findKey(key) : SIZE_MAX); }

  void appendText(std::string& output) const {
    if (kind_ == Kind::Null || (kind_ == Kind::Number && !std::isfinite(number_))) output += "null";
    else if (kind_ == Kind::Boolean) output += toBool() ? "true" : "false";
    else if (kind_ == Kind::String) appendString(output, text_);
    else if (kind_ == Kind::Number) {
      char digits[32];
      output.append(digits, std::to_chars(digits, digits + sizeof digits, number_).ptr);
    } else {
      output += kind_ == Kind::Array ? '[' : '{';
      for (size_t index = 0; index < items_.size(); ++index) {
        if (index > 0) output += ',';
        if (kind_ == Kind::Object) appendString(output, keys_[index]), output += ':';
        items_[index].appendText(output);
      }
      output += kind_ == Kind::Array ? ']' : '}';
    }
  }

 private:
  enum class Kind { Null, Boolean, Number, String, Array, Object };
  static constexpr int kMaxDepth = 64;

  Kind kind_ = Kind::Null;
  double number_ = 0;
  std::string text_;
  std::vector<std::string> keys_;
  std::vector<Json> items_;

  size_t findKey(const std::string& key) const { return std::find(keys_.begin(), keys_.end(), key) - keys_.begin(); }

  static void appendString(std::string& output, const std::string& text) {
    output += '"';
    for (const char character : text) {
      if (character != '"' && character != '\\' && static_cast<unsigned char>(character) >= ' ') {
        output += character;
        continue;
      }
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(character));
      output += escape;
    }
    output += '"';
  }

  // The text ends in a null character, which matches no token.
  static bool skipToken(const char*& cursor, const char* token) {
    cursor += std::strspn(cursor, " \t\r\n");
    const bool isMatch = std::strncmp(cursor, token, std::strlen(token)) == 0;
    if (isMatch) cursor += std::strlen(token);
    return isMatch;
  }
  static void expectToken(const char*& cursor, const char* token) {
    if (!skipToken(cursor, token)) throw Error(std::string("invalid JSON: expected ") + token);
  }

  // Highground writes a \u escape only for a control character.
  static std::string parseString(const char*& cursor, const char* end) {
    static const std::string escapes = "bfnrt", characters = "\b\f\n\r\t";
    std::string text;
    for (expectToken(cursor, "\""); *cursor != '"'; ++cursor) {
      if (end - cursor < 2) throw Error("invalid JSON: unterminated string");
      if (*cursor != '\\') text += *cursor;
      else if (*++cursor != 'u') text += escapes.find(*cursor) < escapes.size() ? characters[escapes.find(*cursor)] : *cursor;
      else {
        unsigned code = 0;
        cursor = std::from_chars(cursor + 1, cursor + (std::min<std::ptrdiff_t>)(5, end - cursor), code, 16).ptr - 1;
        text += code < 0x80 ? static_cast<char>(code) : '?';
      }
    }
    ++cursor;
    return text;
  }

  static Json parseValue(const char*& cursor, const char* end, int depth) {
    if (depth > kMaxDepth) throw Error("invalid JSON: nested too deeply");
    if (skipToken(cursor, "null")) return {};
    if (skipToken(cursor, "true")) return true;
    if (skipToken(cursor, "false")) return false;
    if (*cursor == '"') return parseString(cursor, end);
    if (*cursor == '[' || *cursor == '{') {
      const bool isObject = *cursor++ == '{';
      Json container = isObject ? createObject() : createArray();
      while (!skipToken(cursor, isObject ? "}" : "]")) {
        if (!container.items_.empty()) expectToken(cursor, ",");
        if (isObject) container.keys_.push_back(parseString(cursor, end)), expectToken(cursor, ":");
        container.items_.push_back(parseValue(cursor, end, depth + 1));
      }
      return container;
    }
    double number = 0;
    const auto result = std::from_chars(cursor, end, number);
    if (result.ec != std::errc()) throw Error("invalid JSON: expected a value");
    cursor = result.ptr;
    return number;
  }
};

enum UnitFlags { Completed = 1, Flying = 2, Hidden = 4, Cloaked = 8 };

struct Unit {
  int tag, owner, type;
  Point position;
  int hitPoints, shields, flags;
};

struct Route {
  /** "complete", "partial" or "none". */
  std::string status;
  std::vector<Point> waypoints;
  double length;
  /** The hit points that the unit is expected to lose; NaN if unknown. */
  double exposure;
  /** Every field of the result. */
  Json json;

  explicit Route(Json result)
      : status(result["status"].toString()), length(result["length"].toDouble()), exposure(result["exposure"].toDouble()) {
    for (const Json& waypoint : result["waypoints"].getItems()) waypoints.push_back(waypoint.toPoint());
    json = std::move(result);
  }

  /** Returns the first waypoint that is more than `tolerance` pixels from the start, or else the last one. */
  std::optional<Point> findNextWaypoint(double tolerance = 16) const {
    for (const Point& point : waypoints)
      if (std::hypot(point.x - waypoints[0].x, point.y - waypoints[0].y) > tolerance) return point;
    return waypoints.empty() ? std::nullopt : std::optional<Point>(waypoints.back());
  }
};

namespace detail {

/** A child process with its standard input and output connected to this one. */
class Process {
 public:
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

#ifdef _WIN32
  explicit Process(const std::vector<std::string>& arguments) {
    std::string commandLine;
    for (const std::string& argument : arguments) commandLine += quoteArgument(argument) + ' ';
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    if (!CreatePipe(&startup.hStdInput, &input_, &inheritable, 1 << 16) || !CreatePipe(&output_, &startup.hStdOutput, &inheritable, 1 << 16))
      throw Error("cannot create a pipe");
    for (HANDLE handle : {input_, output_}) SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0);
    PROCESS_INFORMATION information{};
    const bool isStarted = CreateProcessA(nullptr, commandLine.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &startup, &information);
    for (HANDLE handle : {startup.hStdInput, startup.hStdOutput}) CloseHandle(handle);
    if (!isStarted) {
      for (HANDLE handle : {input_, output_}) CloseHandle(handle);
      throw Error("cannot start " + arguments[0]);
    }
    CloseHandle(information.hThread);
    process_ = information.hProcess;
  }
  ~Process() {
    CloseHandle(input_);
    for (char buffer[4096]; readBytes(buffer, sizeof buffer) > 0;) continue;
    for (HANDLE handle : {output_, process_}) CloseHandle(handle);
  }
  size_t writeBytes(const char* bytes, size_t size) {
    DWORD count = 0;
    return WriteFile(input_, bytes, static_cast<DWORD>(size), &count, nullptr) ? count : 0;
  }
  size_t readBytes(char* bytes, size_t size) {
    DWORD count = 0;
    return ReadFile(output_, bytes, static_cast<DWORD>(size), &count, nullptr) ? count : 0;
  }
  bool isReadable() {
    DWORD count = 0;
    return !PeekNamedPipe(output_, nullptr, 0, nullptr, &count, nullptr) || count > 0;
  }

 private:
  HANDLE input_ = nullptr, output_ = nullptr, process_ = nullptr;

  // Backslashes are special only before a quote.
  static std::string quoteArgument(const std::string& argument) {
    std::string quoted = "\"";
    size_t backslashCount = 0;
    for (const char character : argument) {
      if (character == '"') quoted.append(backslashCount + 1, '\\');
      backslashCount = character == '\\' ? backslashCount + 1 : 0;
      quoted += character;
    }
    return quoted.append(backslashCount, '\\') + '"';
  }
#else
  // A socket, unlike a pipe, can be written to without raising SIGPIPE.
  explicit Process(const std::vector<std::string>& arguments) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) throw Error("cannot create a socket pair");
    for (const int descriptor : sockets) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    std::vector<char*> pointers;
    for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO}) posix_spawn_file_actions_adddup2(&actions, sockets[1], descriptor);
    const int status = posix_spawnp(&pid_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(sockets[1]);
    socket_ = sockets[0];
    if (status == 0) return;
    close(socket_);
    throw Error("cannot start " + arguments[0] + ": " + std::strerror(status));
  }
  ~Process() {
    shutdown(socket_, SHUT_WR);
    for (char buffer[4096]; readBytes(buffer, sizeof buffer) > 0;) continue;
    close(socket_);
    waitpid(pid_, nullptr, 0);
  }
  size_t writeBytes(const char* bytes, size_t size) {
    return retryCall([&] { return send(socket_, bytes, size, MSG_NOSIGNAL); });
  }
  size_t readBytes(char* bytes, size_t size) {
    return retryCall([&] { return read(socket_, bytes, size); });
  }
  bool isReadable() {
    pollfd request{socket_, POLLIN, 0};
    return poll(&request, 1, 0) > 0;
  }

 private:
  int socket_ = -1;
  pid_t pid_ = 0;

  template <class Call>
  static size_t retryCall(Call call) {
    ssize_t count;
    while ((count = call()) < 0 && errno == EINTR) continue;
    return count < 0 ? 0 : static_cast<size_t>(count);
  }
#endif
};

}  // namespace detail

/** A `highground bot` process. A failed request throws `Error`, and later requests still work. Not thread-safe. */
class Client {
 public:
  /** `command` starts Highground. On Windows, use {"node", "…\\highground\\bin\\highground.js"}. */
  explicit Client(const std::string& mapPath, const std::vector<std::string>& options = {}, std::vector<std::string> command = {"highground"})
      : process_(listArguments(std::move(command), mapPath, options)), terrain(callMethod("getTerrain")) {}

  ~Client() {
    try {
      for (const auto& [id, response] : responses_)
        if (response.isNull()) sendMessage(Json::createObject({{"method", "cancel"}, {"params", Json::createObject({{"id", id}})}}));
    } catch (const Error&) {
      // The process has exited already.
    }
  }

  /** Sends a request without waiting, and returns its id for `pollResult`, `waitForResult` and `cancelCall`. */
  int startCall(const std::string& method, Json params = Json::createObject()) {
    Json request = Json::createObject({{"id", ++lastId_}, {"method", method}});
    sendMessage(std::move(request.setMember("params", std::move(params))));
    responses_[lastId_];
    return lastId_;
  }
  std::optional<Json> pollResult(int id) {
    while (responses_.at(id).isNull() && process_.isReadable()) readResponses();
    return responses_.at(id).isNull() ? std::nullopt : std::optional<Json>(waitForResult(id));
  }
  Json waitForResult(int id) {
    while (responses_.at(id).isNull()) readResponses();
    const Json response = std::move(responses_.extract(id).mapped());
    const Json& error = response["error"];
    if (error.isNull()) return response["result"];
    throw Error(error["message"].toString(), error["code"].toInt(), error["data"]["parameter"].toString());
  }
  bool cancelCall(int id) { return callMethod("cancel", Json::createObject({{"id", id}}))["cancelled"].toBool(); }
  Json callMethod(const std::string& method, Json params = Json::createObject()) {
    return waitForResult(startCall(method, std::move(params)));
  }

  /** `params` holds the other parameters, such as `destroyed` and `upgrades`. */
  Json setState(int frame, int player, const std::vector<Unit>& units, Json params = {}) {
    Json rows = Json::createArray();
    for (const Unit& unit : units)
      rows.appendItem(Json::createArray({unit.tag, unit.owner, unit.type, unit.position.x, unit.position.y, unit.hitPoints, unit.shields, unit.flags}));
    params.setMember("frame", frame).setMember("player", player).setMember("units", std::move(rows));
    return callMethod("setState", std::move(params));
  }
  /** `unit` is a name or an id. */
  Route planRoute(Point from, Point to, const Json& unit, Json params = {}) {
    return requestRoute("planRoute", from, unit, params.setMember("to", to));
  }
  Route planRetreat(Point from, const Json& unit, Json params = {}) { return requestRoute("planRetreat", from, unit, params); }
  Route findSafePosition(Point from, const Json& unit, Json params = {}) { return requestRoute("findSafePosition", from, unit, params); }
  Route findAttackPosition(Point from, const Json& unit, int targetTag, Json params = {}) {
    return requestRoute("findAttackPosition", from, unit, params.setMember("target", targetTag));
  }

 private:
  detail::Process process_;
  std::string buffer_;
  /** Null while a request is unanswered. */
  std::map<int, Json> responses_;
  int lastId_ = 0;

  static std::vector<std::string> listArguments(std::vector<std::string> arguments, const std::string& mapPath, const std::vector<std::string>& options) {
    arguments.push_back("bot");
    arguments.insert(arguments.end(), options.begin(), options.end());
    arguments.insert(arguments.end(), {"--", mapPath});
    return arguments;
  }
  Route requestRoute(const char* method, Point from, const Json& unit, Json& params) {
    return Route(callMethod(method, std::move(params.setMember("from", from).setMember("unit", unit))));
  }
  void sendMessage(Json message) {
    std::string line;
    message.setMember("jsonrpc", "2.0").appendText(line);
    line += '\n';
    for (size_t offset = 0, count; offset < line.size(); offset += count)
      if ((count = process_.writeBytes(line.data() + offset, line.size() - offset)) == 0) throw Error("highground has exited");
  }
  void readResponses() {
    char bytes[1 << 14];
    const size_t count = process_.readBytes(bytes, sizeof bytes);
    if (count == 0) throw Error("highground has exited; see its standard error");
    buffer_.append(bytes, count);
    for (size_t end = buffer_.find('\n', buffer_.size() - count); end != std::string::npos; end = buffer_.find('\n')) {
      Json response = Json::parseText(buffer_.substr(0, end));
      buffer_.erase(0, end + 1);
      // An error without an id is about the request being read, which is the newest one.
      const int id = response["id"].isNull() ? lastId_ : response["id"].toInt();
      responses_[id] = std::move(response);
    }
  }

 public:
  /** The result of `getTerrain` before the first state. */
  const Json terrain;
};

/** From every tile, the tile to go to next on the way to one base. */
struct FlowField {
  int width = 0, height = 0;
  std::vector<int16_t> coordinates;

  /** Returns nothing at the goal, off the map, and where no path leads to the goal. */
  std::optional<Point> getNextTile(Point tile) const {
    if (tile.x < 0 || tile.y < 0 || tile.x >= width || tile.y >= height) return std::nullopt;
    const int16_t* next = &coordinates[2 * (tile.y * width + tile.x)];
    return next[0] < 0 ? std::nullopt : std::optional<Point>({next[0], next[1]});
  }
};

/** The directory that `highground export` wrote for one map. Unit types are BWAPI's names. */
class Pack {
 public:
  explicit Pack(std::string directory)
      : directory_(std::move(directory)), routes_(readJson("routes.json")), manifest(readJson("manifest.json")), terrain(readJson("terrain.json")) {}

  /** Whether this is the pack of the map for which BWAPI's `mapHash()` is `hash`. */
  bool hasMapHash(const std::string& hash) const {
    return hash == manifest["map"]["fileHash"].toString() || hash == manifest["map"]["contentHash"].toString();
  }

  /** Returns the id of the base nearest to `position`, or -1 if the map has none. */
  int findNearestBase(Point position) const {
    int nearestId = -1;
    double minDistance = INFINITY;
    for (const Json& base : terrain["bases"].getItems()) {
      const Point center = base["centre"]["position"].toPoint();
      const double distance = std::hypot(center.x - position.x, center.y - position.y);
      if (distance < minDistance) minDistance = distance, nearestId = base["id"].toInt();
    }
    return nearestId;
  }

  Route getRoute(const std::string& unit, int fromBase, int toBase) const {
    for (const Json& route : routes_["routes"].getItems())
      if (route["unit"].toString() == unit && route["fromBase"].toInt() == fromBase && route["toBase"].toInt() == toBase) return Route(route);
    std::set<std::string> units;
    for (const Json& route : routes_["routes"].getItems()) units.insert(route["unit"].toString());
    std::string message = directory_ + " has no route for " + unit + " from base " + std::to_string(fromBase) + " to base " + std::to_string(toBase) + "; its units are";
    for (const std::string& name : units) message += " " + name;
    throw Error(message);
  }

  FlowField loadFlowField(const std::string& unit, int toBase) const {
    const std::string name = "fields/" + unit + "/base-" + std::to_string(toBase) + "-next.npy";
    const std::string bytes = readFile(name);
    FlowField field{manifest["map"]["width"].toInt(), manifest["map"]["height"].toInt(), {}};
    field.coordinates.resize(2 * static_cast<size_t>(field.width) * field.height);
    // The values follow a header that ends in a newline. Its first 10 bytes are binary.
    const size_t offset = bytes.find('\n', 10) + 1, size = field.coordinates.size() * sizeof(int16_t);
    if (offset == 0 || bytes.size() != offset + size) throw Error(directory_ + "/" + name + " does not have the size of the map");
    std::memcpy(field.coordinates.data(), bytes.data() + offset, size);
    return field;
  }

  /** Reads any JSON file of the pack, such as "walls.json". */
  Json readJson(const std::string& name) const {
    const std::string text = readFile(name);
    try {
      return Json::parseText(text);
    } catch (const Error& error) {
      throw Error(directory_ + "/" + name + ": " + error.what());
    }
  }

 private:
  std::string directory_;
  Json routes_;

  std::string readFile(const std::string& name) const {
    std::ifstream file(directory_ + "/" + name, std::ios::binary);
    if (!file) throw Error("cannot open " + directory_ + "/" + name);
    return {std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
  }

 public:
  const Json manifest, terrain;
};

}  // namespace highground
