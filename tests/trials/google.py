"""A mock of as much of Google's management APIs as `firebase deploy` reaches, for one account.

It follows what the Firebase CLI's source expects. It has not been compared with Google's answers.
"""

import asyncio
import base64
import gzip
import json
import re
import threading
from contextlib import contextmanager
from hashlib import sha256

from aiohttp import web

from tests.support.database import Client

SERVICES = (
    "API AUTH AUTHPROXY GOOGLE HOSTING_API REALTIME RESOURCEMANAGER RTDB_MANAGEMENT SERVICE_USAGE"
)
EMAIL, CODE, API_KEY = "owner@example.org", "4/0the-code", "the-key"
PROJECT = r"/v1\w*/projects/(?P<project>[^/:]+)"
ROUTES = []


def route(method, pattern):
    return lambda handler: ROUTES.append((method, pattern, handler)) or handler


class Refusal(Exception):
    def __init__(self, status, message, *details):
        self.status = status
        self.body = {"error": {"code": status, "message": message, "details": details}}


class Google:
    """`refusing` is a pattern for a method and a path, and the Refusal that such a request gets."""

    def __init__(self, database):
        self.database, self.url, self.refusing, self.unknown = database, None, None, []
        self.cloud_terms = self.firebase_terms = self.signed_in = True
        self.cloud_projects, self.projects, self.apps = {}, [], []
        self.region = self.site = self.release = None
        self.anonymous = False
        self.draft, self.blobs, self.uploads, self.results = {}, {}, [], []

    @property
    def variables(self):
        urls = {f"FIREBASE_{service}_URL": self.url for service in SERVICES.split()}
        return urls | {
            "FIREBASE_AUTH_EMULATOR_HOST": self.url.removeprefix("http://"),
            "FIREBASE_DATABASE_EMULATOR_HOST": f"127.0.0.1:{self.database.port}",
            "METADATA_SERVER_DETECTION": "none",
        }

    @property
    def page(self):
        """The files that are live, by their paths."""
        files = self.release["version"]["files"]
        return {path: gzip.decompress(self.blobs[hash]) for path, hash in files.items()}

    @contextmanager
    def serving(self):
        application = web.Application(client_max_size=2**26)
        application.router.add_route("*", "/{path:.*}", self._answer)
        loop, runner = asyncio.new_event_loop(), web.AppRunner(application)
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        threading.Thread(target=loop.run_forever, daemon=True).start()
        try:
            yield self
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)

    async def _answer(self, request):
        self.body, self.query = await request.read(), request.query
        self.kind = request.headers.get("Content-Type", "")
        # The CLI puts the path of the rules after the query, when the database is not Google's.
        path = "/" + self.query["ns"].partition("/")[2] if request.path == "/" else request.path
        try:
            if self.refusing and re.search(self.refusing[0], f"{request.method} {path}"):
                raise self.refusing[1]
            for method, pattern, handler in ROUTES:
                if method == request.method and (match := re.fullmatch(pattern, path)):
                    self.path = request.path_qs
                    return web.json_response(handler(self, **match.groupdict()))
            self.unknown.append(f"{request.method} {request.path_qs}")
            raise Refusal(404, "The mock has no such call.")
        except Refusal as refusal:
            return web.json_response(refusal.body, status=refusal.status)

    def _started(self, **outcome):
        self.results.append({"done": True, **outcome})
        return {"name": f"operations/{len(self.results) - 1}"}

    @route("GET", r"/v1\w*/operations/(?P<number>\d+)")
    def operation(self, number):
        return self.results[int(number)]

    # Signing in.

    @route("POST", "/attest")
    def attest(self):
        return {"token": "attested"}

    @route("POST", "/o/oauth2/token")
    def trade_code(self):
        if f"\r\n{CODE}\r\n".encode() not in self.body:
            raise Refusal(400, "invalid_grant")
        self.signed_in = True
        parts = (json.dumps(part).encode() for part in ({"alg": "none"}, {"email": EMAIL}))
        identity = "".join(
            base64.urlsafe_b64encode(part).decode().strip("=") + "." for part in parts
        )
        return {"access_token": "a", "refresh_token": "r", "expires_in": 3600, "id_token": identity}

    # Projects.

    @route("GET", "/v1beta1/projects")
    def list_projects(self):
        if not self.signed_in:
            raise Refusal(401, "Request had invalid authentication credentials.")
        return {"results": [self.project(project) for project in self.projects]}

    @route("POST", "/v1/projects")
    def make_cloud_project(self):
        wanted = json.loads(self.body)
        if wanted["projectId"] in self.cloud_projects:
            raise Refusal(409, "Requested entity already exists")
        if not self.cloud_terms:
            return self._started(
                error={"code": 9, "message": "Callers must accept Terms of Service"}
            )
        self.cloud_projects[wanted["projectId"]] = wanted["name"]
        return self._started(response=wanted)

    @route("POST", f"{PROJECT}:addFirebase")
    def add_firebase(self, project):
        if not self.firebase_terms:
            detail = {"detail": "Firebase Tos Not Accepted"}
            raise Refusal(403, "The caller does not have permission", detail)
        self.projects.append(project)
        return self._started(response=self.project(project))

    @route("GET", PROJECT)
    def project(self, project):
        resources = {"hostingSite": self.site}
        if self.region:
            resources["realtimeDatabaseInstance"] = f"{project}-default-rtdb"
        name = self.cloud_projects[project]
        return {"projectId": project, "projectNumber": "7", "displayName": name} | {
            "resources": resources
        }

    @route("POST", f"{PROJECT}:testIamPermissions")
    def permissions(self, project):
        return json.loads(self.body)

    @route("GET", f"{PROJECT}/services/.*")
    def service(self, project):
        return {"state": "ENABLED"}

    # The database.

    @route("POST", f"{PROJECT}/locations/(?P<region>[^/]+)/instances")
    def make_database(self, project, region):
        assert not self.region
        if "validateOnly" not in self.query:
            self.region = region
        return self.instance(project, self.query["databaseId"], region)

    @route("GET", f"{PROJECT}/locations/-/instances/(?P<name>.+)")
    def instance(self, project, name, region=None):
        path = f"projects/{project}/locations/{region or self.region}/instances/{name}"
        return {"name": path, "databaseUrl": self.url, "type": "DEFAULT_DATABASE"}

    @route("GET", "/.settings/rules.json")
    def rules(self):
        return json.loads(self.database.rules)

    @route("PUT", "/.settings/rules.json.*")
    def put_rules(self):
        if "dryRun" not in self.path:
            self.database.publish(self.body.decode())
        return {"status": "ok"}

    @route("GET", "/.json")
    def data(self):
        return self.database.owner.get("", shallow="true").value

    # The web app, and its players' sign-in.

    @route("GET", f"{PROJECT}:searchApps")
    def list_apps(self, project):
        return {"apps": self.apps}

    @route("POST", f"{PROJECT}/webApps")
    def make_app(self, project):
        app = {"appId": f"1:7:web:{len(self.apps)}", **json.loads(self.body)}
        self.apps.append(app | {"platform": "WEB"})
        return self._started(response=app)

    @route("GET", f"{PROJECT}/webApps/.*/config")
    def config(self, project):
        project = self.projects[-1]
        url = f"https://{project}-default-rtdb.{self.region}.firebasedatabase.app"
        return {"projectId": project, "apiKey": API_KEY, "databaseURL": url}

    @route("POST", "/v1alpha/firebase:provisionFirebaseApp")
    def provision(self):
        wanted = json.loads(self.body)["firebaseAuthInput"]
        self.anonymous = wanted == {"anonymousAuthProviderMode": "PROVIDER_ENABLED"}
        return self._started(response={})

    @route("POST", r"/\w+\.googleapis\.com/.*")
    def players_sign_in(self):
        if not self.anonymous:
            raise Refusal(400, "ADMIN_ONLY_OPERATION")
        kind = {"Content-Type": self.kind}
        return Client(self.database.port).send("POST", self.path, self.body, kind).value

    # Hosting.

    @route("GET", f"{PROJECT}/sites")
    def list_sites(self, project):
        return {"sites": [self.describe_site(project, self.site)]} if self.site else {}

    @route("POST", f"{PROJECT}/sites")
    def make_site(self, project):
        assert not self.site
        if "validateOnly" not in self.query:
            self.site = self.query["siteId"]
        return self.describe_site(project, self.query["siteId"])

    @route("GET", f"{PROJECT}/sites/(?P<site>[^/]+)")
    def describe_site(self, project, site):
        name = f"projects/{project}/sites/{site}"
        return {"name": name, "defaultUrl": f"https://{site}.web.app", "type": "DEFAULT_SITE"}

    @route("GET", f"{PROJECT}/sites/[^/]+/channels")
    def channels(self, project):
        live = {"name": f"sites/{self.site}/channels/live", "updateTime": "2026-01-01T00:00:00Z"}
        live["url"] = f"https://{self.site}.web.app"
        return {"channels": [live | {"release": self.release} if self.release else live]}

    @route("POST", f"{PROJECT}/sites/[^/]+/versions")
    def make_version(self, project):
        self.draft = {"files": {}}
        return {"name": f"projects/{project}/sites/{self.site}/versions/next"}

    @route("POST", ".*:populateFiles")
    def list_files(self):
        files = json.loads(self.body)["files"]
        self.draft["files"] |= files
        missing = sorted(set(files.values()) - set(self.blobs))
        return {"uploadUrl": f"{self.url}/upload", "uploadRequiredHashes": missing}

    @route("POST", "/upload/(?P<hash>.*)")
    def upload(self, hash):
        assert sha256(self.body).hexdigest() == hash
        self.blobs[hash] = self.body
        self.uploads.append(hash)
        return {}

    @route("PATCH", ".*/versions/next")
    def finalize(self):
        self.draft |= json.loads(self.body)
        return self.draft

    @route("POST", ".*/channels/live/releases")
    def go_live(self):
        self.release = json.loads(self.body) | {"version": self.draft}
        return {}
