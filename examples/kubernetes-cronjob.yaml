# Scans the volume claim "agent-memory" every day. First make the image (see docs/schedule.md) and the secret:
#   kubectl create secret generic memsweep --from-file=webhook=FILE_WITH_THE_URL
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: memsweep-state
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: memsweep
spec:
  schedule: "17 5 * * *"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  jobTemplate:
    spec:
      # A new finding ends the run with status 1. A retry would see it as old, and pass.
      backoffLimit: 0
      activeDeadlineSeconds: 3600
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            # Use the agent's own user, so that its files can be read.
            runAsUser: 1000
            runAsGroup: 1000
            fsGroup: 1000
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: memsweep
              image: registry.example.com/memsweep:0.1.0
              command: [memsweep]
              args: [schedule, run, --notify, "env:MEMSWEEP_WEBHOOK", /memory]
              env:
                - name: HOME
                  value: /tmp
                - name: MEMSWEEP_HOME
                  value: /state/memsweep
                - name: MEMSWEEP_MODELS
                  value: /state/models
                - name: MEMSWEEP_WEBHOOK
                  valueFrom:
                    secretKeyRef:
                      name: memsweep
                      key: webhook
              resources:
                requests:
                  cpu: 250m
                  memory: 512Mi
                limits:
                  memory: 2Gi
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: memory
                  mountPath: /memory
                  readOnly: true
                - name: state
                  mountPath: /state
                - name: tmp
                  mountPath: /tmp
          volumes:
            - name: memory
              persistentVolumeClaim:
                claimName: agent-memory
                readOnly: true
            - name: state
              persistentVolumeClaim:
                claimName: memsweep-state
            - name: tmp
              emptyDir: {}
