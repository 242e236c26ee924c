"""In place of Google's CLI. Its answers are those of the real one in tests/trials/deploy.py."""

import json

from client.firebase.tool import ToolFailure

CODE, API_KEY = "4/0the-code", "the-key"
LOGIN = """
1. Take note of your session ID:

   AB12C

2. Visit the URL below:

   https://sign-in.test/login?session=ab12c

3. Complete the login by running:

   firebase login <authorizationCode>
"""
NO_DATABASE = (
    "It looks like you haven't created a Realtime Database instance in this project before."
)
NO_TERMS = "Your account has not accepted the Firebase Terms of Service."
EXISTS = "HTTP Error: 409, Requested entity already exists."


class StandIn:
    """One account. `faults` makes a command fail once: it has a cause, by the command's start."""

    def __init__(self, database):
        self.database, self.faults, self.asked = database, {}, []
        self.signed_in = self.firebase_terms = True
        self.cloud_projects, self.projects, self.apps = [], {}, []
        self.has_database = self.anonymous = False
        self.site = self.release = None

    def run(self, scratch, *arguments):
        words = [word for word in arguments if word not in ("--json", "--")]
        self.asked.append(command := " ".join(words))
        for start in [start for start in self.faults if command.startswith(start)]:
            raise ToolFailure(self.faults.pop(start))
        result = self._result(scratch, words)
        return json.dumps({"result": result}) if "--json" in arguments else result

    def _result(self, scratch, words):
        match words:
            case ["login:list"]:
                return [{"user": {"email": "owner@example.org"}}] if self.signed_in else None
            case ["login"]:
                return LOGIN
            case ["login", code]:
                self.signed_in = code == CODE
                if not self.signed_in:
                    raise ToolFailure("Login failed.")
            case ["projects:list"]:
                return [
                    {"projectId": id, "displayName": name} for id, name in self.projects.items()
                ]
            case ["projects:create", project, *_]:
                if project in self.cloud_projects:
                    raise ToolFailure(EXISTS)
                self.cloud_projects.append(project)
                self.run(scratch, "projects:addfirebase", project)
            case ["projects:addfirebase", project]:
                if not self.firebase_terms:
                    raise ToolFailure(NO_TERMS)
                self.projects[project] = "Cheat"
            case [*words, "--project", project]:
                assert project in self.projects
                return self._in_project(scratch, words, project)
        return None

    def _in_project(self, scratch, words, project):
        config = json.loads((scratch / "firebase.json").read_text())
        match words:
            case ["apps:list"]:
                return self.apps
            case ["apps:create", "WEB", name]:
                self.apps.append({"appId": f"app{len(self.apps)}", "displayName": name})
                return self.apps[-1]
            case ["apps:sdkconfig", "WEB", _app]:
                url = f"https://{project}-default-rtdb.firebaseio.com"
                return {"sdkConfig": {"apiKey": API_KEY, "databaseURL": url}}
            case ["database:get", *_] if not self.has_database:
                raise ToolFailure(NO_DATABASE)
            case ["database:get", "/.settings/rules"]:
                return self.database.rules
            case ["database:get", "/", "--shallow"]:
                return json.dumps(self.database.owner.get("", shallow="true").value) + "\n"
            case ["init", "database"]:
                assert not self.has_database
                self.has_database = True
            case ["hosting:sites:list"]:
                return {"sites": [self.site] if self.site else []}
            case ["hosting:sites:create", name]:
                assert not self.site
                self.site = site_called(name)
                return self.site
            case ["hosting:channel:list", *_]:
                return {"channels": [{"name": "channels/live", "release": self.release}]}
            case ["deploy", "--only", "auth"]:
                self.anonymous = config["auth"]["providers"]["anonymous"]
            case ["deploy", "--only", "database,hosting", "--message", message]:
                self.database.publish((scratch / config["database"]["rules"]).read_text())
                page = scratch / config["hosting"]["public"]
                files = [str(path.relative_to(page)) for path in page.rglob("*")]
                self.release = {"message": message, "files": files, "config": config["hosting"]}
            case _:
                raise AssertionError(words)
        return None


def site_called(name):
    return {
        "name": f"sites/{name}",
        "defaultUrl": f"https://{name}.web.app",
        "type": "DEFAULT_SITE",
    }
