import type { ServerEntry } from "./types.js";

export const SECONDS = { connect: 10, reply: 60 };

/** As `curl` and `redis-cli` name them. */
const TLS_FILES = ["cacert", "cert", "key"];

export const SERVERS: ServerEntry[] = [
  {
    name: "Qdrant",
    schemes: { qdrant: false, "qdrant+https": true },
    form: "qdrant://HOST:PORT/COLLECTION",
    port: 6333,
    shownParameters: [],
    fileParameters: TLS_FILES,
    variables: { url: [], user: [], password: ["QDRANT_API_KEY"] },
  },
  {
    name: "Chroma",
    schemes: { chroma: false, "chroma+https": true },
    form: "chroma://HOST:PORT/COLLECTION",
    port: 8000,
    shownParameters: ["tenant", "database"],
    fileParameters: TLS_FILES,
    variables: { url: [], user: [], password: ["CHROMA_API_KEY", "CHROMA_CLIENT_AUTH_CREDENTIALS"] },
  },
  {
    name: "Redis",
    schemes: { redis: false, rediss: true, valkey: false, valkeys: true },
    form: "redis://USER:@HOST:PORT/NUMBER/PREFIX",
    port: 6379,
    database: "0",
    shownParameters: [],
    fileParameters: TLS_FILES,
    variables: {
      url: ["REDIS_URL", "VALKEY_URL"],
      user: ["REDIS_USERNAME", "VALKEY_USERNAME"],
      password: ["REDIS_PASSWORD", "REDISCLI_AUTH", "VALKEY_PASSWORD", "VALKEYCLI_AUTH"],
    },
  },
  {
    name: "MongoDB",
    schemes: { mongodb: false, "mongodb+srv": true },
    form: "mongodb://USER@HOST:PORT/DATABASE/COLLECTION",
    port: 27017,
    database: "",
    shownParameters: ["tls", "ssl", "authSource", "authMechanism", "replicaSet", "directConnection", "loadBalanced"],
    fileParameters: ["tlsCAFile", "tlsCertificateKeyFile", "tlsCRLFile"],
    passesUrlOn: true,
    namesUser: true,
    variables: { url: ["MONGODB_URI", "MONGO_URL"], user: ["MONGODB_USERNAME"], password: ["MONGODB_PASSWORD"] },
  },
];
