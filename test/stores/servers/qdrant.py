"""Stands in for Qdrant's server: qdrant.py PORT KEY.

Requests and replies pass through the models that Qdrant generates from its OpenAPI description, which refuse unknown
fields. The work is done by the local mode of Qdrant's own client.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote, urlsplit

from pydantic import TypeAdapter, ValidationError
from qdrant_client import QdrantClient, models

client = QdrantClient(":memory:")
strict_modes = {}
DONE = models.UpdateResult(operation_id=0, status="completed")


def answer(method, name, rest, body):
    parse = lambda model: TypeAdapter(model).validate_json(body)
    match method, rest:
        case "GET", "" if not name:
            return client.get_collections()
        case "GET", "":
            info = client.get_collection(name)
            info.config.strict_mode_config = strict_modes.get(name)
            return info
        case "PUT", "":
            request = parse(models.CreateCollection)
            if request.strict_mode_config:
                strict_modes[name] = models.StrictModeConfigOutput(**request.strict_mode_config.model_dump())
            return client.create_collection(name, request.vectors, sparse_vectors_config=request.sparse_vectors)
        case "PUT", "index":
            return DONE
        case "PUT", "points":
            request = parse(models.PointsList)
            return client.upsert(name, request.points, update_mode=request.update_mode)
        case "POST", "points":
            request = parse(models.PointRequest)
            return client.retrieve(name, request.ids, request.with_payload, request.with_vector)
        case "POST", "points/scroll":
            request = parse(models.ScrollRequest)
            if name in strict_modes and request.limit > strict_modes[name].max_query_limit:
                raise PermissionError("Limit exceeded")
            points, after = client.scroll(
                name,
                limit=request.limit,
                offset=request.offset,
                with_payload=request.with_payload,
                with_vectors=request.with_vector,
            )
            return models.ScrollResult(points=points, next_page_offset=after)
        case "POST", "points/delete":
            selector = parse(models.PointsSelector)
            if name in strict_modes and isinstance(selector, models.FilterSelector):
                raise PermissionError("Index required but not found")
            return client.delete(name, selector)
    raise ValueError("no such path")


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, content):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content, default=lambda model: model.model_dump(mode="json")).encode())

    def serve(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        name, *rest = [unquote(step) for step in urlsplit(self.path).path.split("/")[2:]] or [""]
        if self.headers.get("api-key") != sys.argv[2]:
            return self.reply(401, {"status": {"error": "Invalid API key or JWT"}})
        try:
            self.reply(200, {"result": answer(self.command, name, "/".join(rest), body), "status": "ok", "time": 0})
        except (ValidationError, PermissionError) as error:
            self.reply(400, {"status": {"error": str(error)}})
        except ValueError as error:
            self.reply(404, {"status": {"error": str(error)}})

    do_GET = do_POST = do_PUT = serve


HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
