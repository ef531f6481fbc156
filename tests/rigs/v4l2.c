/* Simulated V4L2 cameras, for LD_PRELOAD, so that OpenCV's and PipeWire's real back ends run without a kernel's.
 *
 * /dev/videoN and /sys/class/video4linux are looked up under $V4L2_RIG, which also hides any real camera.
 * Like a webcam's driver, it gives YUYV pictures in shared buffers, here the files $V4L2_RIG/buffer0 and so on.
 * A device is a FIFO that gets a byte for each frame: the number of its buffer. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 640, HEIGHT = 480, BYTES = WIDTH * HEIGHT * 2, BUFFERS = 4 };
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static __thread char moved[PATH_MAX];
/* A bit for each buffer that the reader has handed in. Those past the last file show the same pictures again. */
static _Atomic unsigned long long queued;

static const char *in_rig(const char *path) {
    snprintf(moved, sizeof moved, "%s%s", getenv("V4L2_RIG"), path);
    return moved;
}

static const char *redirect(const char *path) {
    int ours = !strncmp(path, "/dev/video", 10) || !strncmp(path, "/sys/class/video4linux", 22);
    return ours ? in_rig(path) : path;
}

static int flagged(const char *flag) { return REAL(access)(in_rig(flag), F_OK) == 0; }

static int fail(int number) {
    errno = number;
    return -1;
}

/* The flag is for every camera, unless it is a link to one. */
static int is_busy(int fd) {
    struct stat flag, own;
    if (fstatat(AT_FDCWD, in_rig("/busy"), &flag, 0) || REAL(fstat)(fd, &own)) return 0;
    return !S_ISFIFO(flag.st_mode) || flag.st_ino == own.st_ino;
}

static int is_camera(int fd, struct stat *status) {
    char link[32], target[PATH_MAX] = "";
    if (fd < 0 || REAL(fstat)(fd, status) || !S_ISFIFO(status->st_mode)) return 0;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, target, sizeof target - 1) > 0 && strstr(target, "/dev/video");
}

#define OPEN(name) \
    int name(const char *path, int flags, ...) { \
        va_list rest; \
        va_start(rest, flags); \
        int mode = va_arg(rest, int); \
        va_end(rest); \
        return REAL(name)(redirect(path), flags, mode); \
    }
OPEN(open)
OPEN(open64)

int stat64(const char *path, struct stat64 *status) { return fstatat64(AT_FDCWD, redirect(path), status, 0); }

/* PipeWire takes only a character device. */
int fstat64(int fd, struct stat64 *status) {
    struct stat plain;
    int result = REAL(fstat64)(fd, status);
    if (!result && is_camera(fd, &plain)) status->st_mode ^= S_IFIFO ^ S_IFCHR;
    return result;
}

int access(const char *path, int mode) {
    if (!strncmp(path, "/dev/video", 10) && flagged("/denied")) return fail(EACCES);
    return REAL(access)(redirect(path), mode);
}

DIR *opendir(const char *path) { return REAL(opendir)(strcmp(path, "/dev") ? path : in_rig(path)); }

static int open_buffer(unsigned index) {
    char name[16];
    snprintf(name, sizeof name, "/buffer%u", index % BUFFERS);
    return open(in_rig(name), O_RDWR);
}

#define MMAP(name) \
    void *name(void *at, size_t length, int protection, int flags, int fd, off_t offset) { \
        struct stat status; \
        if (!is_camera(fd, &status)) return REAL(name)(at, length, protection, flags, fd, offset); \
        int file = open_buffer(offset / BYTES); \
        void *buffer = REAL(name)(at, length, protection, flags, file, 0); \
        close(file); \
        return buffer; \
    }
MMAP(mmap)
MMAP(mmap64)

static int dequeue(int fd, struct v4l2_buffer *frame) {
    char ticks[4096];
    ssize_t count = read(fd, ticks, sizeof ticks);
    if (count <= 0) return fail(EAGAIN);
    frame->index = ticks[count - 1];
    while (frame->index < 64 && !(queued >> frame->index & 1)) frame->index += BUFFERS;
    if (frame->index >= 64) return fail(EAGAIN);
    queued &= ~(1ULL << frame->index);
    frame->length = frame->bytesused = BYTES;
    return 0;
}

static void note(const struct v4l2_pix_format *wanted) {
    FILE *asked = fopen(in_rig("/asked"), "a");
    fprintf(asked, "%ux%u\n", wanted->width, wanted->height);
    fclose(asked);
}

/* The camera may slow down for a longer exposure unless the file "steady" exists. */
static int exposure_priority(struct v4l2_control *control, int is_set) {
    if (control->id != V4L2_CID_EXPOSURE_AUTO_PRIORITY) return fail(EINVAL);
    if (is_set && control->value) unlink(in_rig("/steady"));
    if (is_set && !control->value) close(creat(in_rig("/steady"), 0600));
    control->value = !flagged("/steady");
    return 0;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    struct stat status;
    if (_IOC_TYPE(request) != 'V' || !is_camera(fd, &status)) return REAL(ioctl)(fd, request, argument);
    if (status.st_nlink == 0) return fail(ENODEV);

    switch ((unsigned)request) {
    case VIDIOC_QUERYCAP: {
        unsigned abilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        *(struct v4l2_capability *)argument =
            (struct v4l2_capability){.capabilities = abilities, .device_caps = abilities};
        return 0;
    }
    case VIDIOC_ENUM_FMT: {
        struct v4l2_fmtdesc *format = argument;
        format->pixelformat = V4L2_PIX_FMT_YUYV;
        return format->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_ENUM_FRAMESIZES: {
        struct v4l2_frmsizeenum *size = argument;
        size->type = V4L2_FRMSIZE_TYPE_DISCRETE;
        size->discrete = (struct v4l2_frmsize_discrete){WIDTH, HEIGHT};
        return size->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_ENUM_FRAMEINTERVALS: {
        struct v4l2_frmivalenum *interval = argument;
        interval->type = V4L2_FRMIVAL_TYPE_DISCRETE;
        interval->discrete = (struct v4l2_fract){1, 30};
        return interval->index ? fail(EINVAL) : 0;
    }
    case VIDIOC_S_FMT:
        if (is_busy(fd)) return fail(EBUSY);
        note(&((struct v4l2_format *)argument)->fmt.pix);
        /* fall through */
    case VIDIOC_TRY_FMT:
    case VIDIOC_G_FMT:
        ((struct v4l2_format *)argument)->fmt.pix = (struct v4l2_pix_format){
            WIDTH, HEIGHT, V4L2_PIX_FMT_YUYV, V4L2_FIELD_NONE, .bytesperline = WIDTH * 2, .sizeimage = BYTES};
        return 0;
    case VIDIOC_REQBUFS: {
        struct v4l2_requestbuffers *wanted = argument;
        return wanted->memory == V4L2_MEMORY_MMAP ? 0 : fail(EINVAL);
    }
    case VIDIOC_QUERYBUF: {
        struct v4l2_buffer *buffer = argument;
        buffer->length = BYTES;
        buffer->m.offset = buffer->index * BYTES;
        return 0;
    }
    case VIDIOC_EXPBUF: {
        struct v4l2_exportbuffer *exported = argument;
        exported->fd = open_buffer(exported->index);
        return 0;
    }
    case VIDIOC_DQBUF:
        return dequeue(fd, argument);
    case VIDIOC_G_PARM:
        ((struct v4l2_streamparm *)argument)->parm.capture.timeperframe = (struct v4l2_fract){1, 30};
        return 0;
    case VIDIOC_G_CTRL:
    case VIDIOC_S_CTRL:
        return exposure_priority(argument, (unsigned)request == VIDIOC_S_CTRL);
    case VIDIOC_QBUF:
        queued |= 1ULL << ((struct v4l2_buffer *)argument)->index;
        return 0;
    case VIDIOC_S_PARM:
    case VIDIOC_STREAMON:
    case VIDIOC_STREAMOFF:
        return 0;
    default:
        return fail(EINVAL);
    }
}
