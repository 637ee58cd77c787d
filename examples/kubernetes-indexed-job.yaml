# Scans the volume claim "agent-memory" in four shards. Make the image as docs/schedule.md says, then:
#   kubectl apply -f kubernetes-indexed-job.yaml
#   kubectl wait --for=condition=complete --timeout=1h job/memsweep-scan
#   kubectl patch job memsweep-merge --patch '{"spec":{"suspend":false}}'
# The merge's log is the report, and the Job fails on findings or an incomplete scan. Delete both Jobs to run again.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: memsweep-reports
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: memsweep-scan
spec:
  completionMode: Indexed
  # Keep SHARDS below the same.
  completions: 4
  parallelism: 4
  backoffLimit: 4
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        # Use the agent's own user, so that its files can be read.
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: scan
          image: registry.example.com/memsweep:0.1.0
          workingDir: /memory
          command: [sh, -ec]
          # Kubernetes counts from 0. Findings and gaps are for the merge to judge; only a missing report is retried.
          args:
            - |
              shard=`expr "$JOB_COMPLETION_INDEX" + 1`
              report="$REPORTS/shard-$shard.json"
              rm -f "$report"
              memsweep scan --shard "$shard/$SHARDS" --output "$report" || test -s "$report"
          env:
            - { name: SHARDS, value: "4" }
            - { name: REPORTS, value: /reports }
            - { name: HOME, value: /tmp }
            # As many as the processors requested below.
            - { name: MEMSWEEP_WORKERS, value: "2" }
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: memory, mountPath: /memory, readOnly: true }
            - { name: reports, mountPath: /reports }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: memory
          persistentVolumeClaim: { claimName: agent-memory, readOnly: true }
        - name: reports
          persistentVolumeClaim: { claimName: memsweep-reports }
        - name: tmp
          emptyDir: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: memsweep-merge
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: merge
          image: registry.example.com/memsweep:0.1.0
          command: [sh, -ec]
          # The reports are put aside first, so that one left from this run cannot stand in for a shard of the next.
          args:
            - |
              rm -rf "$REPORTS/merged"
              mkdir "$REPORTS/merged"
              mv "$REPORTS"/shard-*.json "$REPORTS/merged"
              memsweep merge "$REPORTS"/merged/shard-*.json
          env:
            - { name: REPORTS, value: /reports }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: reports, mountPath: /reports }
      volumes:
        - name: reports
          persistentVolumeClaim: { claimName: memsweep-reports }
